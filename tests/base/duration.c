/* Durations and rates. */
#include "loam/base/duration.h"
#include "loam/base/random.h"
#include "output.h"

static Millis parsed(const char *text)
{
    Millis duration = -1;
    ck_assert(duration_parse(text, &duration) == (duration != -1));
    return duration;
}

TEST(durations_read_as_people_write_them)
{
    ck_assert_int_eq(parsed("500ms"), 500);
    ck_assert_int_eq(parsed("1h30m"), 90 * MINUTE);
    ck_assert_int_eq(parsed("1 H 30 M"), 90 * MINUTE);
    ck_assert_int_eq(parsed("3650d"), (Millis)3650 * DAY);
    static const char *const wrong[] = {"",
                                        "5",
                                        "m",
                                        "-5m",
                                        "5y",
                                        "1.5h",
                                        "1h30",
                                        "4000d",
                                        "5mm",
                                        "3000d3000d",
                                        "99999999999999999999ms"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        ck_assert_msg(parsed(wrong[i]) == -1, "%s", wrong[i]);
}

TEST(a_written_duration_reads_back)
{
    assert_adds(duration_add(&out, 0), "0s");
    assert_adds(duration_add(&out, 90 * MINUTE), "90m");
    static const Millis units[] = {1, SECOND, MINUTE, HOUR, DAY};
    Random random = {.state = 8};
    for (size_t round = 0; round < 2000; round++) {
        Millis duration = random_between(&random, 0, 3000) * units[round % COUNT_OF(units)];
        Buf text = {0};
        duration_add(&text, duration);
        ck_assert_int_eq(parsed(text.data), duration);
        buf_free(&text);
    }
}

TEST(a_wait_is_rounded_up_for_players)
{
    assert_adds(duration_add_words(&out, 1), "1 second");
    assert_adds(duration_add_words(&out, 90 * SECOND), "90 seconds");
    assert_adds(duration_add_words(&out, 2 * MINUTE + 1), "3 minutes");
    assert_adds(duration_add_words(&out, 2 * DAY), "2 days");
}

TEST(rates_read_as_people_write_them)
{
    Rate rate;
    ck_assert(rate_parse("8/s", &rate) && rate.count == 8 && rate.period == SECOND);
    ck_assert(rate_parse("1 / 3s", &rate) && rate.count == 1 && rate.period == 3 * SECOND);
    static const char *const wrong[] = {"",     "8",   "8/",   "/s",          "0/s",
                                        "8/0s", "8/5", "8/sx", "2000000000/s"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        ck_assert_msg(!rate_parse(wrong[i], &rate) && rate.count == 1, "%s", wrong[i]);
}

TEST(a_rate_allows_its_burst_and_then_its_pace)
{
    Random random = {.state = 9};
    for (int round = 0; round < 200; round++) {
        Rate rate = {random_between(&random, 1, 50), random_between(&random, 100, MINUTE)};
        int64_t burst = random_between(&random, 1, 20);
        Millis start = random_between(&random, 0, DAY), now = start;
        Allowance allowance = 0;
        for (int64_t used = 1; used <= burst + 2 * rate.count; used++) {
            Millis wait = rate_wait(rate, burst, allowance, 1, now);
            ck_assert((wait == 0) == (used <= burst));
            ck_assert(wait == 0 || rate_wait(rate, burst, allowance, 1, now + wait - 1) == 1);
            now += wait;
            allowance = rate_spend(rate, allowance, 1, now);
        }
        /* Waits are whole milliseconds, and with no burst to spare each rounding is lost. */
        Millis late = now - start - 2 * rate.period;
        ck_assert(late >= 0 && late <= (burst == 1 ? 2 * rate.count : 1));
    }
}

TEST(more_than_a_burst_passes_on_a_full_allowance_and_is_paid_for)
{
    Rate rate = {10, SECOND};
    ck_assert_int_eq(rate_wait(rate, 20, 0, 100, 5000), 0);
    ck_assert_int_eq(rate_wait(rate, 20, rate_spend(rate, 0, 100, 5000), 20, 5000), 10 * SECOND);
}
