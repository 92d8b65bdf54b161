//! The property helpers heed the variables by which their runners' users set the number of cases.

use std::process::Command;
use std::sync::atomic::{AtomicU64, Ordering};

use reductio::property::{assert_with_proptest, assert_with_quickcheck};
use reductio::{Cnf, Problem, Reduced, Reduction, Refusal};

static CASES: AtomicU64 = AtomicU64::new(0);

#[derive(Clone)]
struct Counting;

impl Reduction for Counting {
    type Source = Cnf;
    type Target = Cnf;

    fn name(&self) -> String {
        "counting".to_owned()
    }

    fn reduce(&self, cnf: &Cnf) -> Result<Reduced<Cnf>, Refusal> {
        CASES.fetch_add(1, Ordering::Relaxed);
        Ok(cnf.clone().into())
    }

    fn size_bound(&self, cnf: &Cnf) -> u64 {
        cnf.size()
    }
}

#[test]
fn the_environment_sets_the_number_of_cases() {
    // A running test cannot change its environment safely, so it starts itself again.
    if std::env::var_os("RESTARTED").is_none() {
        let variables = [("RESTARTED", "1"), ("PROPTEST_CASES", "23"), ("QUICKCHECK_TESTS", "31")];
        let again = Command::new(std::env::current_exe().unwrap()).envs(variables).output().unwrap();
        return assert!(again.status.success(), "{}", String::from_utf8_lossy(&again.stdout));
    }
    assert_with_proptest(Counting);
    assert_eq!(CASES.swap(0, Ordering::Relaxed), 23);
    assert_with_quickcheck(Counting);
    assert_eq!(CASES.swap(0, Ordering::Relaxed), 31);
}
