onmessage = ({ data }) =>
  setTimeout(() => postMessage(data + Math.random() + new Date().getHours()), Math.random() * 200)
