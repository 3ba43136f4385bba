"""What the window can do, a folder for each. None imports another; the shell joins them."""
