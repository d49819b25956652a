export function downloadCsv(name: string, csv: string): void {
  downloadFile(`${name}.csv`, csv, 'text/csv');
}

export function downloadFile(file: string, content: BlobPart, type = 'text/plain'): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([content], { type }));
  link.download = file;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
