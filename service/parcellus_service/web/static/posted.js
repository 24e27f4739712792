// This page answers a form. Going back to it would otherwise end on the browser's own error page.
history.replaceState(null, "", location.href);
