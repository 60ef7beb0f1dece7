"""Every command and every page, over differently shaped campaigns, to find what nobody has timed."""
