"""Live updates. A frame says only what has changed, and the client then reads it over HTTP."""
