"""Pictures of what was worked out: answers, experiments, simulations and solutions."""
