if (location.pathname === '/play') window.result = 'at /play'
else location.href = '/play'
