"""Mail, all of it sent by one worker, so that no request waits for SES or fails with it."""
