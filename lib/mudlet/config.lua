-- The server adds `version`, which it derives from the content.
mpackage = "loam"
title = "Gauges, chat and a map for games that run on Loam"
description = "The game installs and upgrades this by itself. `loam panel` hides or shows it."
