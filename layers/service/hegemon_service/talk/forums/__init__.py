"""The forums: boards of threads, whose posts last."""
