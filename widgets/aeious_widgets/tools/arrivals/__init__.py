"""All that travels between devices: the links and files to send, and the control that opens any."""
