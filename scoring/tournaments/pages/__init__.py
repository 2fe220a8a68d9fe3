"""What anyone may see of a tournament: its live pages, print-outs and exports."""
