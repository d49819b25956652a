declare module 'saxen' {
  export class Parser {
    on(event: 'openTag', take: (name: string, attributes: () => Record<string, string>) => void): this;
    on(event: 'closeTag' | 'text' | 'cdata', take: (value: string) => void): this;
    write(xml: string): this;
    end(): void;
  }
}
