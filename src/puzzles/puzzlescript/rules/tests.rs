//! Small rules, and what they compile to.
