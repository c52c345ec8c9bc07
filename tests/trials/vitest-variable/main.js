import n from 'virtual:levels'
window.result = n
