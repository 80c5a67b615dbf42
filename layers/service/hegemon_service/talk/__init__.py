"""What players say to each other: chatter, chat, private messages and the forums."""
