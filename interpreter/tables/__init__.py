"""Tables by themselves: rolling on one, importing and exporting."""
