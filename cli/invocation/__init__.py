"""From typed words to a command's call: the menu, the options, the campaign and the exit code."""
