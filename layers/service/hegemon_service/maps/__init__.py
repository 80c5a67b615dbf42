"""The maps that players can choose from."""
