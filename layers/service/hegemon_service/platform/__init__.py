"""The bottom floor: AWS's services, time, settings and telemetry. It knows no rule of the game."""
