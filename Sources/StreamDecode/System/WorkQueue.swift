/// Runs jobs on background threads and hands them back in the order they were submitted.
///
/// One thread owns the queue. A job belongs to that thread before `submit` and after `takeNext`, and to one worker in
/// between. Jobs never wait for input, so the threads can always be joined, which `deinit` does.
///
/// Invariant: all that is on the board is a `Job`. It holds them as objects, which spares it generic code.
final class WorkQueue<Job: AnyObject> {
    private let board: JobBoard
    private let stop: StopSignal?
    private var threads: [JoinableThread] = []
    /// The jobs that were submitted and not yet taken back.
    private(set) var count: Int = 0

    /// Starts one thread for each worker. With a single worker, jobs also run in order.
    ///
    /// - Parameter stop: Raised before the threads are joined, so that long jobs can end early.
    init(workers: [(Job) -> Void], stop: StopSignal? = nil) {
        self.stop = stop
        let board = JobBoard()
        self.board = board
        self.threads = workers.compactMap { work in
            JoinableThread { board.serve { work(unsafeDowncast($0, to: Job.self)) } }
        }
    }

    deinit {
        stop?.raise()
        board.close()
        for thread in threads { thread.join() }
    }

    var hasThreads: Bool { !threads.isEmpty }

    func submit(_ job: Job) {
        count += 1
        board.post(job)
    }

    /// The oldest job, once it is done. With `help`, the caller runs waiting jobs meanwhile.
    func takeNext(help: ((Job) -> Void)? = nil) -> Job? {
        guard count > 0 else { return nil }
        count -= 1
        let job = board.takeOldest(help: help.map { help in { help(unsafeDowncast($0, to: Job.self)) } })
        return unsafeDowncast(job, to: Job.self)
    }
}

/// The state that a queue shares with its threads. `condition` guards all of it.
private final class JobBoard {
    typealias Job = AnyObject

    private let condition: Condition = Condition()
    private var jobs: [(job: Job, isDone: Bool)] = []
    /// How many of `jobs`, from the front, have been started.
    private var started: Int = 0
    private var isClosed: Bool = false

    func post(_ job: Job) {
        condition.withLock { jobs.append((job, false)) }
        condition.broadcast()
    }

    func close() {
        condition.withLock { isClosed = true }
        condition.broadcast()
    }

    func serve(_ work: (Job) -> Void) {
        condition.withLock {
            while !isClosed { runOneOrWait(work) }
        }
    }

    func takeOldest(help: ((Job) -> Void)?) -> Job {
        condition.withLock {
            while !jobs[0].isDone {
                if let help { runOneOrWait(help) } else { condition.wait() }
            }
            started -= 1
            return jobs.removeFirst().job
        }
    }

    private func runOneOrWait(_ work: (Job) -> Void) {
        guard started < jobs.count else { return condition.wait() }
        let job = jobs[started].job
        started += 1
        condition.withoutLock { releasingTemporaries { work(job) } }
        if let index = jobs.firstIndex(where: { $0.job === job }) { jobs[index].isDone = true }
        condition.broadcast()
    }
}

/// A value that threads hand on to one another, each in its turn.
final class Relay<Value> {
    private let condition: Condition = Condition()
    private var turn: Int = 0
    private var value: Value

    init(_ value: Value) {
        self.value = value
    }

    /// The value, if all earlier turns have been taken.
    func value(ifReadyFor turn: Int) -> Value? {
        condition.withLock { self.turn == turn ? value : nil }
    }

    /// Waits for all earlier turns, changes the value for the next, and returns what it was.
    func take(turn: Int, change: (inout Value) -> Void) -> Value {
        defer { condition.broadcast() }
        return condition.withLock {
            while self.turn != turn { condition.wait() }
            let received = value
            change(&value)
            self.turn += 1
            return received
        }
    }
}

/// Tells other threads that their work is no longer wanted.
final class StopSignal: @unchecked Sendable {
    /// Nil until it is raised.
    private let flag: AtomicPointer = AtomicPointer(place: .allocate(capacity: 1))

    init() {
        flag.place.initialize(to: nil)
    }

    deinit {
        flag.place.deallocate()
    }

    var isRaised: Bool { flag.value != nil }

    func raise() {
        _ = flag.replace(nil, with: flag.place)
    }
}
