#include "test.h"

#include "loam/server/ticket.h"

#define SECRET "marmalade"

static const char *issue(const char *account, const char *name, int64_t now)
{
    Buf text = {0};
    ticket_issue(account, name, SECRET, now, &text);
    return test_keep(text.data);
}

/* Empty if it is good. */
static const char *fault(const char *ticket, const char *secret, int64_t now)
{
    Buf why = {0};
    bool read = ticket_read(ticket, secret, now, &(Ticket){0}, &why);
    ck_assert(read == !why.length);
    return read ? "" : test_keep(why.data);
}

TEST(a_ticket_lasts_a_minute_and_is_never_the_same)
{
    const char *ticket = issue("ana@site", "Ana", 1000);
    ck_assert_str_ne(ticket, issue("ana@site", "Ana", 1000));
    ck_assert_str_eq(fault(ticket, SECRET, 1000), "");
    ck_assert_str_eq(fault(ticket, SECRET, 1060), "");
    ck_assert_str_eq(fault(ticket, SECRET, 970), "");
    assert_has(fault(ticket, SECRET, 1061), "expired");
    assert_has(fault(ticket, SECRET, 969), "more than a minute");
}

TEST(a_ticket_made_by_pythons_library_is_read)
{
    Ticket ticket;
    ck_assert(ticket_read(
        "eyJhY2NvdW50IjogImFuYUBzaXRlIiwgIm5hbWUiOiAiQW5cdTAwZTEiLCAibm9uY2UiOiAibjEiLCAiZXhwaXJlcy"
        "I6IDEwNjAsICJ4IjogMX0=.602ff789c4236f8b4d351a1fd8269c4392db68dcf2d20ed1810b52b171f1b762",
        SECRET, 1000, &ticket, &(Buf){0}));
    ck_assert_str_eq(ticket.account, "ana@site");
    ck_assert_str_eq(ticket.name, "Aná");
    ck_assert_str_eq(ticket.nonce, "n1");
    ck_assert_int_eq(ticket.expires, 1060);
}

TEST(a_changed_or_cut_ticket_and_another_secret_are_refused)
{
    const char *ticket = issue("ana@site", "Ana", 1000);
    assert_has(fault(ticket, "jam", 1000), "not signed");
    assert_has(fault(ticket, NULL, 1000), "not signed");
    ck_assert_str_ne(fault(test_format("%s00", ticket), SECRET, 1000), "");
    for (size_t i = 0; ticket[i]; i++) {
        char *changed = test_keep(mem_copy_text(ticket));
        changed[i] = changed[i] == '0' ? '1' : '0';
        ck_assert_str_ne(fault(changed, SECRET, 1000), "");
        changed[i] = '\0';
        ck_assert_str_ne(fault(changed, SECRET, 1000), "");
    }
}

TEST(an_account_and_a_name_are_plain_lines)
{
    assert_has(issue("", "Ana", 1000), "account is one line");
    assert_has(issue("ana", "An\033[2Ja", 1000), "name is one line");
    assert_has(issue("ana", "A\nna", 1000), "name is one line");
    assert_has(issue("ana", test_format("%065d", 0), 1000), "1 to 64 bytes");
    ck_assert_str_eq(fault(issue(test_format("%0255d", 0), test_format("%064d", 0), 0), SECRET, 0),
                     "");
}
