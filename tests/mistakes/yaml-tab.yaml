format: 1
name: yaml-tab
constants:
	bonus: 1                                # error: indented with a tab
