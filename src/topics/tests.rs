//! The topic that CONTRIBUTING.md offers for copying.

use crate::claim::Depth;

#[path = "../../docs/gauss.rs"]
mod gauss;

#[test]
fn the_sample_topic_holds_and_catches_its_mistakes() {
    assert_eq!(gauss::TOPIC.claims(Depth::Default)[0].assert().catches.len(), 3);
}
