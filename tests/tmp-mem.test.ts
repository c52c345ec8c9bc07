import { test } from 'vitest'
import v8 from 'node:v8'
import vm from 'node:vm'
import { boot } from 'vitest-playthrough'
v8.setFlagsFromString('--expose-gc'); const gc = vm.runInNewContext('gc')
for (let i = 1; i <= +(process.env.N ?? 60); i++) test('mem', async () => {
 for (const page of (process.env.PAGES ?? 'tests/failures/yard,tests/cases/messages,tests/cases/boot-awaits').split(',')) {
  let c = process.cpuUsage()
{
    const { game } = await boot({ page: page + '/index.html', ready: () => true })
    await game.tick(3)
    await game.close()
    if (i % +(process.env.EVERY ?? 20) === 0) { const u = process.cpuUsage(c); gc(); await new Promise(r => setTimeout(r, 10)); gc(); const m = process.memoryUsage(); process.stdout.write(`${page} ${i} cpu/boot ${((u.user+u.system)/1000).toFixed(0)} heap ${m.heapUsed>>20} rss ${m.rss>>20} ctx ${v8.getHeapStatistics().number_of_native_contexts}\n`); c = process.cpuUsage() }
  }}
  if (process.env.SNAP && i == process.env.N) { v8.writeHeapSnapshot('/tmp/site-heap.json'); console.log(v8.getHeapStatistics().number_of_native_contexts) }
}, 300000)
