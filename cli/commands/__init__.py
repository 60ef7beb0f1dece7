"""The commands, a module for each subject. `cli.menu` lists them and loads one when it is called."""
