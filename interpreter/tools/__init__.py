"""What stands on the API: campaigns, tables in and out, and starter files."""
