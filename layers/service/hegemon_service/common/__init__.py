"""What the subjects share: callers, refusals, paging, limits, receipts and the bus between them."""
