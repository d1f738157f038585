"""What each feature costs, on a small site and on one ten times its size."""
