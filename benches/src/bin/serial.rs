//! How much of `pleach article` on one gzipped WARC file only one thread at a time can do: to take
//! the records from the file, and to write the results. It goes by processor time, so it needs no
//! more cores than two. Usage: `serial PLEACH FILE.warc.gz`, on Linux.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::process::Command;
use std::sync::mpsc::sync_channel;
use std::thread;

use pleach::warc::Reader;

const ROUNDS: usize = 5;

/// The processor time, in seconds, that some work takes on this thread alone.
fn on_this_thread(work: impl FnOnce()) -> f64 {
    let now = || {
        // The kernel adds up a thread's time when that leaves its core.
        thread::yield_now();
        let counts = fs::read_to_string("/proc/thread-self/schedstat").unwrap();
        counts.split(' ').next().unwrap().parse::<f64>().unwrap() / 1e9
    };
    let start = now();
    work();
    now() - start
}

/// The output of the command, and the processor time of all its threads.
fn whole_run(pleach: &str, file: &str) -> (Vec<u8>, f64) {
    let mut time = Command::new("time");
    time.args(["--format=%U %S", pleach, "article", "--quiet", "--jobs=2", file]);
    let output = time.output().unwrap();
    assert!(output.status.success());
    let times = String::from_utf8(output.stderr).unwrap();
    (output.stdout, times.split_whitespace().map(|it| it.parse::<f64>().unwrap()).sum())
}

/// As in the command, another thread takes each page and frees it.
fn take_records(file: &str, threads: usize) -> f64 {
    let (sender, receiver) = sync_channel(8);
    thread::spawn(move || receiver.into_iter().for_each(drop));
    let responses = Reader::new(File::open(file).unwrap()).unwrap().threads(threads);
    on_this_thread(|| responses.for_each(|response| sender.send(response.unwrap()).unwrap()))
}

fn write_results(results: &[u8]) -> f64 {
    let path = std::env::temp_dir().join(format!("pleach-serial-{}", std::process::id()));
    let mut file = BufWriter::with_capacity(64 << 10, File::create(&path).unwrap());
    let mut lines = results.split_inclusive(|&byte| byte == b'\n').collect::<Vec<_>>().into_iter();
    let time = on_this_thread(|| lines.try_for_each(|line| file.write_all(line)).unwrap());
    fs::remove_file(path).unwrap();
    time
}

fn main() {
    let [_, pleach, file] = &Vec::from_iter(std::env::args())[..] else {
        return eprintln!("usage: serial PLEACH FILE.warc.gz");
    };
    let mut best = [f64::INFINITY; 4];
    for _ in 0..ROUNDS {
        let (results, whole) = whole_run(pleach, file);
        let times = [whole, write_results(&results), take_records(file, 1), take_records(file, 2)];
        best = std::array::from_fn(|place| best[place].min(times[place]));
    }
    let [whole, writing, alone, helped] = best;
    println!("the whole run takes {whole:.2} s, and writing {writing:.3} s, best of {ROUNDS}");
    for (name, reading) in [("one thread inflates", alone), ("other threads inflate", helped)] {
        let share = (reading + writing) / whole;
        let on_sixteen = 1.0 / (share + (1.0 - share) / 16.0);
        let percent = 100.0 * share;
        println!("  {name:<22} {reading:.3} s, {percent:.1}% serial, {on_sixteen:.1}x on 16 cores");
    }
}
