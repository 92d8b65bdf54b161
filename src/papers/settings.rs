//! A flag that two papers share.

use crate::core::Setting;

pub(super) const PIECES: Setting =
    Setting::valued("pieces", "N", "Geister: B,R,b,r for the two sides' blues and reds; Anpanman shogi: all pieces");
