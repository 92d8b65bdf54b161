//! Boards of rules files, as people save them.
