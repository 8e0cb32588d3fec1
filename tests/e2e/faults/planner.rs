//! The planner hangs, drops the connection or drips. Its time limits are tested in `src/planner/http.rs`.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::mpsc;

use serde_json::{Value, json};

use super::{VALUES, bill};
use crate::harness::{Process, Run, click, element};

/// How one request is answered, given the whole of a sound reply.
type Manner = fn(&mut TcpStream, &[u8], Process);

const SOUND: Manner = |stream, reply, _| stream.write_all(reply).unwrap();
const DROPS: Manner = |_, _, _| {};
const BREAKS_OFF: Manner = |stream, reply, _| stream.write_all(&reply[..reply.len() - 1]).unwrap();
const DRIPS: Manner = |stream, reply, _| {
    for byte in reply {
        stream.write_all(&[*byte]).unwrap();
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
};
const HANGS_UNTIL_STOPPED: Manner = |stream, _, program| {
    program.signal(libc::SIGINT);
    stream.read_to_end(&mut Vec::new()).ok();
};

fn read_body(stream: &TcpStream) -> String {
    let mut request = BufReader::new(stream);
    let head: Vec<_> = request.by_ref().lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
    let length = head.iter().find_map(|line| line.strip_prefix("content-length: ")).unwrap();
    std::io::read_to_string(request.take(length.parse().unwrap())).unwrap()
}

/// The planner asks for the payment until it hears of it. Each of `manners` must meet a request.
fn planned(manners: &'static [Manner]) -> Run {
    let (listener, (sender, bodies)) = (TcpListener::bind("127.0.0.1:0").unwrap(), mpsc::channel());
    let address = format!("http://{}", listener.local_addr().unwrap());
    let serve = move |program| {
        for (manner, mut stream) in manners.iter().zip(listener.incoming().flatten()) {
            let body = read_body(&stream);
            let request: Value = serde_json::from_str(&body).unwrap();
            let action = match request["lastStepResult"] {
                Value::Null => json!({"type": "click", "targetId": element(&request, "Pay now")["id"]}),
                _ => json!({"type": "done", "answer": "Paid"}),
            };
            let reply = format!("{}\n", json!({ "action": action }));
            let reply =
                format!("HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{reply}", reply.len());
            sender.send(body).unwrap();
            stream.set_nodelay(true).unwrap();
            manner(&mut stream, reply.as_bytes(), program);
        }
    };
    let run =
        bill("").option("--server", &address).when("start", |it| drop(std::thread::spawn(move || serve(it)))).run();
    let bodies: Vec<_> = bodies.try_iter().collect();
    assert_eq!(bodies.len(), manners.len(), "{}", run.text());
    assert!(bodies.iter().all(|body| body.contains("PAN_1") && VALUES.iter().all(|value| !body.contains(value))));
    run
}

#[test]
fn a_reply_that_breaks_off_or_drips_is_carried_out_once() {
    let run = planned(&[DROPS, BREAKS_OFF, DRIPS, BREAKS_OFF, SOUND]);
    assert_eq!((run.assert_sound().text(), run.payments()), ("Paid", 1));
}

#[test]
fn a_planner_that_keeps_dropping_the_connection_ends_the_task() {
    planned(&[SOUND, DROPS, BREAKS_OFF, DROPS]).assert_failed("broke off the connection", 1);
}

#[test]
fn a_planner_that_hangs_can_be_stopped() {
    let run = planned(&[SOUND, HANGS_UNTIL_STOPPED]);
    assert_eq!((run.assert_sound().text(), run.payments()), ("Stopped.", 1));
}

#[test]
fn a_signal_to_end_leaves_a_result_and_an_outcome() {
    for signal in [libc::SIGTERM, libc::SIGHUP] {
        let run = bill("").when("plan", move |program| program.signal(signal)).step_from(|_| {
            std::thread::sleep(std::time::Duration::from_secs(1));
            click("Pay now")
        });
        let run = run.run();
        assert_eq!((run.assert_sound().text(), run.exit_code, run.payments()), ("Stopped.", 3, 0));
    }
}
