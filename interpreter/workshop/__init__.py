"""The workshop: a page, made with NiceGUI, that stands on `workbench/` and knows no game.

`server.py` starts it behind `guard.py`. `page.py` lays out one browser tab, and each part of the page has a file.
A part is a `Pane`: it is told to `refresh` whenever the workbench has changed, here or elsewhere.
"""
