export default {
  plugins: [
    {
      name: 'lobby',
      configureServer(s) {
        s.httpServer.on('upgrade', () => {})
      },
    },
  ],
}
