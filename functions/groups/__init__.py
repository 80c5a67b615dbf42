"""The Lambda functions that serve several modules of `api`, grouped by what they may touch."""
