"""Everything between a Lambda handler and the rules, on the floors of docs/architecture.md."""
