# Turns run.sh's lines of SERVER, STAGE, FIGURE and VALUE into Markdown tables.

# "" where the figure was not measured.
function median(server, stage, figure,    key, n, i, j, sorted) {
    key = server SUBSEP stage SUBSEP figure
    n = counts[key]
    for (i = 1; i <= n; i++) {
        for (j = i; j > 1 && sorted[j - 1] > values[key, i]; j--)
            sorted[j] = sorted[j - 1]
        sorted[j] = values[key, i]
    }
    return n ? (sorted[int((n + 1) / 2)] + sorted[int(n / 2) + 1]) / 2 : ""
}

function scaled(value, factor) {
    return value == "" ? "" : value * factor
}

function shown(value) {
    if (value == "")
        return "-"
    return sprintf(value >= 100 ? "%.0f" : value >= 10 ? "%.1f" : value >= 1 ? "%.2f" : "%.3f", value)
}

function print_stage(server, stage,    figures, n, i) {
    printf "| %s | %s | %d |", server, stage, fewest_bots[server, stage]
    n = split("cmds_per_s p50_ms p99_ms max_ms cpu_us_per_cmd cpu_share bytes_per_cmd rss_mb", figures, " ")
    for (i = 1; i <= n; i++)
        printf " %s |", shown(median(server, stage, figures[i]))
    printf " %d |\n", lost[server, stage]
}

# The ratio is Loam's figure over the bound.
function target(text, value, relation, bound,    met) {
    if (value == "" || bound == "") {
        printf "| %s | %s | - | - | not measured |\n", text, shown(value)
        return
    }
    met = relation == "at least" ? value >= bound : relation == "at most" ? value <= bound : value < bound
    printf "| %s | %s | %s %s | %.2f | %s |\n", text, shown(value), relation, shown(bound),
        value / bound, met ? "met" : "**missed**"
}

function print_boot_targets(boot) {
    target("Time to ready, " boot ", s", scaled(median("loam", boot, "us"), 1e-6), "under", 1)
    target("Memory, " boot ", MB", scaled(median("loam", boot, "kib"), 1024e-6), "under", 40)
}

function ran(part) {
    return index(" " parts " ", " " part " ")
}

function print_walk(stage,    figures, n, i) {
    printf "| %d | %d |", fewest_bots["loam", stage], median("loam", stage, "beasts")
    n = split("tick_p50_ms tick_p99_ms tick_max_ms loop_p50_ms loop_p99_ms cmds_per_s kb_per_s_each " \
        "cpu_share rss_mb", figures, " ")
    for (i = 1; i <= n; i++)
        printf " %s |", shown(median("loam", stage, figures[i]))
    printf " %.0f |\n", 100 * median("loam", stage, "refused") / median("loam", stage, "answered")
}

function print_play_targets(saturated, paced,    rate) {
    rate = median("loam", saturated, "cmds_per_s")
    target(players " saturated, cmd/s: half the floor's", rate, "at least",
        scaled(median("floor", saturated, "cmds_per_s"), 0.5))
    target(players " saturated, cmd/s: twice TinyMUX's", rate, "at least",
        scaled(median("tinymux", saturated, "cmds_per_s"), 2))
    target(players " at one a second, p50 ms: half TinyMUX's", median("loam", paced, "p50_ms"),
        "at most", scaled(median("tinymux", paced, "p50_ms"), 0.5))
    target(players " at one a second, p99 ms", median("loam", paced, "p99_ms"), "under", 1)
}

function idle_kilobytes(    one, all) {
    one = median("loam", "1:3600000 idle", "rss_mb")
    all = median("loam", crowd ":3600000 idle", "rss_mb")
    return all == "" || crowd < 2 ? "" : (all - one) * 1048.576 / (crowd - 1)
}

function empty_percent(    elapsed) {
    elapsed = median("loam", "empty", "us")
    return elapsed == "" ? "" : 100 * median("loam", "empty", "cpu_us") / elapsed
}

{
    values[$1, $2, $3, ++counts[$1, $2, $3]] = $4 + 0
    if ($3 == "timeouts" || $3 == "disconnects")
        lost[$1, $2] += $4
    if ($3 == "bots" && counts[$1, $2, $3] == 1 && $2 !~ /idle|walking/) {
        row_server[++rows] = $1
        row_stage[rows] = $2
    }
    if ($3 == "bots" && (counts[$1, $2, $3] == 1 || $4 + 0 < fewest_bots[$1, $2]))
        fewest_bots[$1, $2] = $4 + 0
}

END {
    walking = walkers ":250 walking"
    far = walking ", far beasts"
    talking = talkers ":1000 talking"
    if (rows) {
        print "\n| Server | Stage | Bots | cmd/s | p50 ms | p99 ms | max ms | CPU µs/cmd | CPU share" \
            " | bytes/cmd | RSS MiB | Lost |\n|---|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|"
        for (row = 1; row <= rows; row++)
            print_stage(row_server[row], row_stage[row])
    }
    if (counts["loam", "checkpoints", "count"])
        print "\nCheckpoints made while the crowd logged in and played: " median("loam", "checkpoints", "count")
    if (ran("realm")) {
        print "\n| Walking players | Beasts | Tick p50 ms | Tick p99 ms | Worst ms | Loop p50 ms | Loop p99 ms" \
            " | Steps/s | kB/s each | CPU share | RSS MiB | Refused, % |\n|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|"
        print_walk(walking)
        print_walk(far)
    }

    if (NR)
        print "\n| Target | Loam | Bound | Ratio | Result |\n|---|--:|--:|--:|---|"
    if (ran("play"))
        print_play_targets(players ":max", players ":1000")
    if (ran("crowd")) {
        target(crowd " at one a second, p99 ms", median("loam", crowd ":1000", "p99_ms"), "under", 10)
        target("The same with checkpoints, p99 ms",
            median("loam", crowd ":1000 with checkpoints", "p99_ms"), "under", 10)
    }
    if (ran("talk"))
        target(talkers " talking in one room, p99 ms: half TinyMUX's", median("loam", talking, "p99_ms"),
            "at most", scaled(median("tinymux", talking, "p99_ms"), 0.5))
    if (ran("fight"))
        target(players " fighting, p99 ms", median("loam", players ":1000 fighting", "p99_ms"), "under", 10)
    if (ran("links")) {
        plain = median("loam", players ":max by telnet", "cmds_per_s")
        target("By TLS, cmd/s: half of telnet's", median("loam", players ":max by TLS", "cmds_per_s"),
            "at least", scaled(plain, 1 / 2))
        target("By WebSocket, cmd/s: half of telnet's",
            median("loam", players ":max by WebSocket", "cmds_per_s"), "at least", scaled(plain, 1 / 2))
        target("With MCCP2, cmd/s: a third of telnet's",
            median("loam", players ":max by MCCP2", "cmds_per_s"), "at least", scaled(plain, 1 / 3))
    }
    if (ran("realm")) {
        target(walkers " walking among " 10 * walkers " beasts, tick p99 ms",
            median("loam", walking, "tick_p99_ms"), "at most", 20)
        target("With " 100 * walkers " far beasts, tick p50 ms: a tenth more", median("loam", far, "tick_p50_ms"),
            "under", scaled(median("loam", walking, "tick_p50_ms"), 1.1))
    }
    if (ran("idle")) {
        target("Memory for each idle connection, KB", idle_kilobytes(), "at most", 10)
        target("CPU with nobody on, % of a core", empty_percent(), "under", 1)
    }
    if (ran("boot")) {
        print_boot_targets("first boot")
        print_boot_targets("later boot")
    }
    if (counts["loam", "import", "us"])
        target("Import, s", scaled(median("loam", "import", "us"), 1e-6), "under", 2)
}
