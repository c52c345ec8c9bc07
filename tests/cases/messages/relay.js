importScripts('double.js')

self.onmessage = function ({ data }) {
  if (!data) throw new Error('nothing to relay')
  data.port.postMessage([
    this.name,
    self.double(data.buffer.byteLength),
    typeof window,
    self instanceof WorkerGlobalScope,
  ])
  new BroadcastChannel('news').postMessage('relayed')
}
