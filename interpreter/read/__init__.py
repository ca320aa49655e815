"""Text into documents and syntax trees that remember where each part was written."""
