//! AND/OR search with cycles.
