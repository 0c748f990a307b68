//! Reads the name of a choice, such as a tail rule or an engine.

/// A name that is none of the choices. Letter case never matters.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{choices}, not {name:?}")]
pub struct NameError {
    name: String,
    choices: String,
}

impl NameError {
    /// The name that was given.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The one of `all` that has this name. `choices` says in words what they are.
    pub(crate) fn find<T: Copy>(
        name: &str,
        choices: impl std::fmt::Display,
        all: &[T],
        name_of: fn(T) -> &'static str,
    ) -> Result<T, Self> {
        let found = all.iter().copied().find(|&choice| name_of(choice).eq_ignore_ascii_case(name));
        found.ok_or_else(|| Self { name: name.into(), choices: choices.to_string() })
    }
}
