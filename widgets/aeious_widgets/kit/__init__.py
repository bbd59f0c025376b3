"""What calculators are made of: inputs, files, the panel, pieces of HTML, pictures and plots."""
