__version__ = "0.3.0"
FORMAT = 3  # of every file and stored record
