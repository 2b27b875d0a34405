// Tells the repository's files from those of its virtual environments, whose
// site-packages cg links among the staged files.
"use strict";

const fs = require("node:fs");
const path = require("node:path");

/**
 * Returns a file's path within a folder, with "/", or undefined if it is outside.
 * @param {string} folder
 * @param {string} file
 */
function within(folder, file) {
  return file.startsWith(folder + path.sep) ? file.slice(folder.length + 1).replaceAll(path.sep, "/") : undefined;
}

class Layout {
  /**
   * @param {string} root the staged repository
   * @param {Record<string, string>} installed folder, the site-packages that serves it
   */
  constructor(root, installed) {
    this.root = root;
    const all = Object.entries(installed).map(([folder, site]) => ({ folder: path.join(root, folder), site: path.join(root, site) }));
    // A container has none of them. The nearest to a file comes first.
    this.environments = all
      .filter(({ site }) => fs.lstatSync(site, { throwIfNoEntry: false })?.isSymbolicLink())
      .sort((a, b) => b.folder.length - a.folder.length)
      .map((one) => ({ ...one, real: fs.realpathSync(one.site) }));
  }

  /**
   * Returns a path as a plan or a document has it, or undefined if it is not the repository's.
   * @param {string} file
   */
  own(file) {
    return this.holderOf(file) ? undefined : within(this.root, file);
  }

  /**
   * Returns an installed file's path within its site-packages.
   * @param {string} file
   */
  installed(file) {
    const holder = this.holderOf(file);
    return holder && within(holder.site, file);
  }

  /**
   * Returns the site-packages that a file imports from.
   * @param {string} file
   */
  siteFor(file) {
    return (this.holderOf(file) ?? this.environments.find(({ folder }) => within(folder, file)))?.site;
  }

  /**
   * Reports whether a path leads out of its site-packages by a link.
   * @param {string} file
   */
  escapes(file) {
    const holder = this.holderOf(file);
    return holder !== undefined && fs.existsSync(file) && within(holder.real, fs.realpathSync(file) + path.sep) === undefined;
  }

  /** @param {string} file */
  holderOf(file) {
    return this.environments.find(({ site }) => file.startsWith(site + path.sep));
  }
}

module.exports = { Layout };
