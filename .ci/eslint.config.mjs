const globals = names => Object.fromEntries(names.split(' ').map(name => [name, 'readonly']));
const errors = names => Object.fromEntries(names.trim().split(/\s+/).map(name => [name, 'error']));

export default [{
  languageOptions: {globals: globals('document window location setTimeout DOMParser ResizeObserver URLSearchParams')},
  rules: {
    ...errors(`array-callback-return eqeqeq for-direction no-cond-assign no-const-assign no-constant-binary-expression
               no-constant-condition no-dupe-class-members no-dupe-else-if no-dupe-keys no-empty no-eval no-fallthrough
               no-implied-eval no-invalid-regexp no-redeclare no-self-assign no-self-compare no-shadow no-sparse-arrays no-undef
               no-unreachable no-unsafe-negation no-unsafe-optional-chaining no-unused-vars no-useless-escape no-var prefer-const
               semi use-isnan valid-typeof`),
    // A reader's source must stay text.
    'no-restricted-properties': ['error', ...['innerHTML', 'outerHTML', 'insertAdjacentHTML', 'write'].map(property => ({property}))],
  },
}, {
  files: ['docs/search.js'],
  languageOptions: {globals: globals('bookPages')},
}, {
  files: ['tests/**'],
  languageOptions: {globals: globals('console fetch process')},
}];
