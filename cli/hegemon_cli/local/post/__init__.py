"""Where the local server's mail goes: to a folder, or by way of one to a mail server."""
