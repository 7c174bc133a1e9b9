// Makes each viewer's frame as tall as the page within it says that it is.
window.addEventListener('message', ({source, data}) => {
  for (const frame of document.querySelectorAll('iframe.viewer')) {
    if (frame.contentWindow === source) frame.style.height = `${Math.ceil(data.height) + 2}px`;
  }
});
