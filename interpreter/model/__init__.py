"""What the stages hand to each other: values, types and the checked program. Data only."""
