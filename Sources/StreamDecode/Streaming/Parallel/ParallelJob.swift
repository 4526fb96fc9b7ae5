/// A share on its way to a thread, and the records that came of it. Once those are taken it can be used again.
final class ParallelJob<Record> {
    /// Each repair with the number of records that came before it, the last first.
    typealias Repairs = [(position: Int, repair: Repair)]

    var share: Share?
    var records: MovingQueue<Record> = MovingQueue(capacity: 0)
    var repairs: Repairs = []
    /// What ends the stream after the records.
    var failure: (any Error)?
    private var window: Window?

    func run(session: inout Session, read: StreamRequest<Record>.Read, until stop: StopSignal? = nil) {
        decodeRecords(session: session, read: read, until: stop)
        // A record may have stored its decoder, which the caller's thread can use from now on.
        Session.renewIfShared(&session)
    }

    /// The share's window, unless a record has kept it or has made it very large.
    func takeSpareWindow() -> Window? {
        isKnownUniquelyReferenced(&window) && window?.isInflated == false ? window.take() : nil
    }

    @inline(never)
    private func decodeRecords(session: Session, read: StreamRequest<Record>.Read, until stop: StopSignal?) {
        guard let contents = share.take()?.contents() else { return }
        // The queue is filled as a local, since the job may share a cache line with one that the caller is reading.
        var records = MovingQueue<Record>(capacity: 0)
        swap(&records, &self.records)
        records.restart(forUpTo: contents.runs.reduce(0) { $0 + $1.run.count })
        session.heldRepairs = []
        do {
            for run in contents.runs {
                let first = Node(firstOf: run, session: session)
                for index in run.run.values where stop?.isRaised != true {
                    let position = records.end
                    defer { if session.hasListener { takeRepairs(from: session, at: position) } }
                    do { records.append(try read(first.at(index))) } catch is DroppedRecord {}
                }
            }
            failure = contents.failure
        } catch {
            failure = error
        }
        session.heldRepairs = nil
        self.records = records
        repairs.reverse()
        window = contents.runs.last?.run.window
    }

    private func takeRepairs(from session: Session, at position: Int) {
        guard let held = session.heldRepairs, !held.isEmpty else { return }
        repairs += held.map { (position, $0) }
        session.heldRepairs = []
    }
}
