export default {
  base: process.env.NODE_ENV === 'development' ? '/' : '/my-game/',
  define: { DEBUG: process.env.NODE_ENV === 'development' },
}
