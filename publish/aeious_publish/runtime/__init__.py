"""What runs Python in the browser, and the Node.js tools that prepare it."""
