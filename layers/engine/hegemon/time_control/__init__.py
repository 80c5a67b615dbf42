"""Who may move, until when, and what lateness costs."""
