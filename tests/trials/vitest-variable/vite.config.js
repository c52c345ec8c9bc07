export default {
  plugins: [
    !process.env.VITEST && {
      name: 'levels',
      resolveId: (id) => (id === 'virtual:levels' ? id : null),
      load: (id) => (id === 'virtual:levels' ? 'export default 3' : null),
    },
  ],
}
