"""The commands, a module for each subject. `cli.invocation.menu` lists them and loads one when it is called."""
