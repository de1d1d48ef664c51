import type { SearchForm } from '../protocol/webview';
import { element, fill, icon, iconButton, redraw } from './dom';

const KINDS: [SearchForm['kind'], string][] = [
  ['', 'All kinds'],
  ['doc', 'Docs'],
  ['comment', 'Comments'],
  ['faq', 'FAQ'],
  ['code', 'Code'],
  ['symbol', 'Symbols'],
  ['message', 'Messages'],
];

/** The filter controls, folded away behind a toggle as in the Search view. */
export class FilterPanel {
  readonly element: HTMLElement;
  readonly toggle = iconButton('filter', 'Filters', () => this.setOpen(this.element.hidden));
  private readonly kind = element('select', { id: 'kind' }, ...KINDS.map(([value, name]) => option(name, value)));
  private readonly language = element('select', { id: 'language' });
  private readonly include = element('input', { id: 'include', placeholder: 'e.g. docs, src/**/*.ts' });
  private readonly exclude = element('input', { id: 'exclude', placeholder: 'e.g. test, CHANGELOG.md' });

  constructor(onChange: (change: Partial<SearchForm>, typed: boolean) => void) {
    const labelled = (text: string, control: HTMLInputElement | HTMLSelectElement): HTMLElement => {
      const typed = control instanceof HTMLInputElement;
      control.spellcheck = false;
      control.addEventListener(typed ? 'input' : 'change', () => onChange({ [control.id]: control.value }, typed));
      return element('div', { class: typed ? 'wide' : '' }, element('label', { for: control.id }, text), control);
    };
    this.element = element(
      'div',
      { id: 'filters' },
      labelled('kind', this.kind),
      labelled('language', this.language),
      labelled('files to include', this.include),
      labelled('files to exclude', this.exclude),
    );
    this.toggle.setAttribute('aria-controls', 'filters');
    this.setOpen(false);
  }

  setForm(form: SearchForm): void {
    this.kind.value = form.kind;
    this.setLanguages([...this.language.options].map(({ value }) => value).filter(Boolean), form.language);
    this.include.value = form.include;
    this.exclude.value = form.exclude;
    this.markActive(form);
    if (hasFilters(form)) this.setOpen(true);
  }

  setLanguages(languages: string[], chosen: string): void {
    const offered = [...new Set([...languages, chosen])].filter(Boolean).sort();
    redraw(this.language, offered, () => [option('All languages', ''), ...offered.map((id) => option(id, id))]);
    if (this.language.value !== chosen) this.language.value = chosen;
  }

  /** Filters that would be ignored are not shown. */
  setAvailable(available: boolean): void {
    this.toggle.hidden = !available;
    if (!available) this.setOpen(false);
  }

  markActive(form: SearchForm): void {
    if (this.toggle.classList.contains('on') === hasFilters(form)) return;
    fill(this.toggle, icon(this.toggle.classList.toggle('on') ? 'filter-filled' : 'filter'));
  }

  private setOpen(open: boolean): void {
    this.element.hidden = !open;
    this.toggle.setAttribute('aria-expanded', String(open));
  }
}

function option(name: string, value: string): HTMLOptionElement {
  return element('option', { value }, name);
}

export function hasFilters({ kind, language, include, exclude }: SearchForm): boolean {
  return [kind, language, include, exclude].some((value) => value.trim() !== '');
}
