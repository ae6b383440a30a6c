package io.tuplock.internal.sim;

import java.util.BitSet;

/** Where a woken task goes, as Linux decides it for cores that share a cache. */
final class CoreChooser {
    /** The waker's core is preferred unless it is this much more loaded. */
    private static final double WAKERS_BIAS = 1.08;

    /** The search for an idle core gets shorter as the machine fills, and ends when it is this busy. */
    private static final double TOO_BUSY_TO_SEARCH = 0.855;

    final BitSet idle = new BitSet();

    private final Core[] cores;
    private final LoadAverage busyCores = new LoadAverage();

    CoreChooser(Core[] cores) {
        this.cores = cores;
        idle.set(0, cores.length);
    }

    void setIdle(Core core, boolean isIdle, long now) {
        if (idle.get(core.number) != isIdle) {
            idle.set(core.number, isIdle);
            busyCores.step(isIdle ? -1 : 1, now);
        }
    }

    /** For a task that has never run. */
    Core fewestResidents() {
        Core best = cores[0];
        for (Core core : cores) {
            best = core.residents < best.residents ? core : best;
        }
        return best;
    }

    /** @param wakerWillSleep what the kernel assumes of one who writes to a socket */
    Core choose(Task task, Task waker, boolean wakerWillSleep, long now) {
        Core last = cores[task.core];
        if (task.delayed || last.running == null) {
            return last;
        }
        boolean follows = waker != task && !isOneToMany(task, waker) && prefersWakers(task, waker, wakerWillSleep, now);
        return idleCoreNear(follows ? cores[waker.core] : last, now);
    }

    /** One that wakes many, as a client thread does, must not gather them all on its own core. */
    private boolean isOneToMany(Task task, Task waker) {
        int fewer = Math.min(task.changesOfWakee, waker.changesOfWakee);
        return fewer >= cores.length && Math.max(task.changesOfWakee, waker.changesOfWakee) >= fewer * cores.length;
    }

    private boolean prefersWakers(Task task, Task waker, boolean wakerWillSleep, long now) {
        Core here = cores[waker.core];
        if (here.number == task.core || (wakerWillSleep && here.queue.load() == 1)) {
            return true;
        }
        double own = task.load.at(now);
        double loadHere = here.load.at(now) - (wakerWillSleep ? waker.load.at(now) : 0);
        return loadHere + own < WAKERS_BIAS * (cores[task.core].load.at(now) - own);
    }

    private Core idleCoreNear(Core target, long now) {
        if (idle.isEmpty()) {
            return target;
        }
        double busy = busyCores.at(now) / (cores.length * TOO_BUSY_TO_SEARCH);
        int next = idle.nextSetBit(target.number);
        next = next >= 0 ? next : idle.nextSetBit(0);
        int distance = Math.floorMod(next - target.number, cores.length);
        return distance <= cores.length * (1 - busy * busy) ? cores[next] : target;
    }
}
